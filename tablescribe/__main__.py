from tablescribe.service.cli import main

main(prog_name="tablescribe")
