from ofrenda.cli import main

main(prog_name="python -m ofrenda")
