from pacts.cli import main

main()
