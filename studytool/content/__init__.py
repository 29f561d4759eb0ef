"""What is studied: notes, problems, the blocks they are made of, and marking."""
