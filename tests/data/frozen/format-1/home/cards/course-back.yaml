deck: Course
topic: Course
cards:
  - id: from-anki
    front: From Anki
    back: With its review
    guid: o`Z$zDOM*c
    imported: '6xoeectj-oevhnolr-vuppkqbk-t6jvcml3'
