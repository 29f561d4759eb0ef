deck: mine
topic: general
cards:
  - id: what-is-this
    front: |
      What is this?

      ![](images/dot-6b7fa434.png)
    back: A dot
