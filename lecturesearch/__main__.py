from lecturesearch.cli import main

main()
