from lowlands.cli import main

main()
