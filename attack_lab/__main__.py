from attack_lab.cli import main

main()
