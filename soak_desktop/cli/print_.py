"""`soak print`: a PDF of the whole fight in play, for the GM or the players."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

from soak_desktop.errors import SoakError
from soak_desktop.reports.summary import Span, turn_summary
from soak_desktop.reports.view import record_of
from soak_desktop.rules.working import counted
from soak_desktop.storage.campaign import Campaign


def run(args: argparse.Namespace) -> int:
    _check_replaceable(args.pdf)
    with Campaign.open(args.campaign, read_only=True) as campaign:
        for problem in campaign.problems:
            print(problem.text, file=sys.stderr)
        document = turn_summary(record_of(campaign.history), campaign.name, Span(), args.players)
    try:
        from soak_desktop.ui.printing.pagination import lay_out
        from soak_desktop.ui.printing.paper import PAPERS, local_paper
        from soak_desktop.ui.printing.pdf import save_pdf
        from soak_desktop.ui.printing.windowless import start_qt
    except ImportError as error:
        raise SoakError(f"Qt cannot be loaded, so no PDF can be made ({error}).") from error
    start_qt()
    printout = lay_out(document, PAPERS[local_paper()])
    save_pdf(printout, args.pdf)
    if args.pdf.is_file():
        print(f"Wrote {counted(len(printout.pages), 'page')} to {args.pdf}.")
    return 0


def _check_replaceable(path: Path) -> None:
    """A slip of the shell's completion must not cost a campaign or a character."""
    if path.suffix.lower() == ".pdf":
        return
    with suppress(OSError):
        if path.is_file() and not path.is_symlink():
            with path.open("rb") as file:
                if file.read(4) not in (b"", b"%PDF"):
                    raise SoakError(f"“{path}” is not a PDF, so it was not written over.")
