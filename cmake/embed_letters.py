"""Write as C++ what each character counts as in a typed name: embed_letters.py OUTPUT"""

import runpy
import sys
import unicodedata
from pathlib import Path

NAMES = runpy.run_path(str(Path(__file__).parents[1] / "python" / "lowlands" / "_names.py"))


def main(output: str) -> None:
    entries, forms = [], b""
    for code in range(sys.maxunicode + 1):
        letter = chr(code)
        if unicodedata.category(letter) in ("Cn", "Co", "Cs"):
            continue
        if (form := NAMES["loose_letter"](letter)) != letter:
            in_fold = NAMES["fold"](f"a{letter}a") == f"a{form}a"
            entries.append(
                f"{{{code},{len(forms)},{len(form.encode())},{str(in_fold).lower()}}},\n"
            )
            forms += form.encode()
    literal = "".join(f"\\{byte:03o}" for byte in forms)
    Path(output).write_text(
        '#include "lowlands/base/letters.hpp"\n'
        "lowlands::LetterTable lowlands::letter_table() {\n"
        f"static constexpr Letter kLetters[] = {{\n{''.join(entries)}}};\n"
        f'return {{kLetters, {{"{literal}", {len(forms)}}}}};\n}}\n'
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
