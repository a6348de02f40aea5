from pria.cli.main import main

main()
