from ofrenda_editor.cli import main

main(prog_name="ofrenda")
