from fuzz.c_header import fuzz
from fuzz.campaign import Campaign


def test_hostile_calls_get_a_documented_status(as_subdirectory, game):
    library = next(as_subdirectory.glob("lowlands/liblowlands.[sd][oy]*"))
    fuzz(library, game, Campaign(f"C {game.name}", is_long=False))
