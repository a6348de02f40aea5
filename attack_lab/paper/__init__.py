"""`attack-lab paper`: Frey, Guerraoui, Kermarrec and Rault (EuroSec 2015), run again."""
