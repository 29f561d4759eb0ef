deck: notes
topic: notes
cards:
  - id: what-is-a-median
    front: What is a median?
    back: The middle value
    imported: ryv7ucvi-ljelduv6-3wpj5zho-chlidw4t
  - id: what-is-a-mode
    front: What is a mode?
    back: The commonest value
    imported: ryv7ucvi-wdj2xe34-wzreeupi-g6iacxcc
