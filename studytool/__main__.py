from studytool.cli.main import main

main()
