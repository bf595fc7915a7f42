"""Derive foldoc.npz from the Debian package dict-foldoc: derive_foldoc.py FOLDOC.DICT.DZ"""

import argparse
import gzip
import re

from bundle import write_corpus

SUBJECTS = {"language", "mathematics", "networking", "storage"}

# Headwords start at the margin, and the definition under them is indented.
ENTRY = re.compile(r"^(\S.*)\n(?:\S.*\n)*\n((?: .*\n|\t.*\n|\n)+)", re.MULTILINE)
TAG = re.compile(r"^ +(?:\d+\. +)?<([a-z][a-zA-Z,\s-]*)>", re.MULTILINE)
DEBRIS = re.compile(
    r"""
      <[^<>]{1,80}>                             # subject tags and e-mail addresses
    | \{[^{}]*\((?:\w+:|/)[^{}]*\}              # links, with their captions
    | \w+://\S+ | \S+@\S+                       # bare addresses
    | ^\ +\[[^\[\]]*\]                          # citations and the editor's queries
    | ^\ +(?:See|Compare|Contrast)\b.*(?:\n.+)* # paragraphs of cross-references
    """,
    re.MULTILINE | re.VERBOSE,
)
FILLER = """
    use used uses using usually called known like example examples include includes including
    included based term originally original new different similar possible typically various
    commonly common generally especially just given make makes allow allows allowing provide
    provides provided support supports available way does later early version versions current
    currently latest contains containing means refer refers referred needed need required requires
    particular specific certain instead actually simply normally probably widely note e-mail
    january february march april june july august september october november december com org
    non comp lang said etc
    """

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("dictionary", help="the package's foldoc.dict.dz")
with gzip.open(parser.parse_args().dictionary, "rt", encoding="utf-8") as file:
    entries = ENTRY.findall(file.read())

texts, headwords, labels = [], [], []
for headword, definition in entries:
    senses = TAG.findall(definition)
    subjects = SUBJECTS & set(re.split(r",\s*", senses[0])) if len(senses) == 1 else set()
    # An entry with several senses or several subjects has no one right label.
    if len(subjects) == 1 and not re.search(r"^   2\. ", definition, re.MULTILINE):
        texts.append(DEBRIS.sub(" ", definition))
        headwords.append(headword)
        labels.append(subjects.pop())

write_corpus(
    "foldoc", texts, headwords, labels, stop_words=FILLER.split(), min_documents=12, min_tokens=25
)
