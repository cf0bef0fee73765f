from lecturesearch.cli.main import main

main()
