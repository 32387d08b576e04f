from swiftype.cli import main

main()
