"""`python -m advisor`, for where the scripts' folder is not on PATH."""

from advisor.cli.main import main

main()
