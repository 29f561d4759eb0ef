deck: Course
topic: Course
cards:
  - id: from-anki
    front: From Anki
    back: With its review
    guid: yZs_cPdbqG
    imported: hxp76gki-oevhnolr-vuppkqbk-t6jvcml3-1798891837.0
