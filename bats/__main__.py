from bats.cli import main

main()
