"""Gives Babel the sample games' comments, so that the catalogue has them too."""

from advisor import parse_record


def extract(file, keywords, comment_tags, options):
    record = parse_record(file.read().decode())
    for comment in filter(None, [record.comment, *(entry.comment for entry in record.moves)]):
        yield 1, None, comment, []
