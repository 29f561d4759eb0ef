deck: notes
topic: notes
cards:
  - id: what-is-a-median
    front: What is a median?
    back: The middle value
    imported: '6kcm6n5e-ljelduv6-3wpj5zho-chlidw4t'
  - id: what-is-a-mode
    front: What is a mode?
    back: The commonest value
    imported: '6kcm6n5e-wdj2xe34-wzreeupi-g6iacxcc'
