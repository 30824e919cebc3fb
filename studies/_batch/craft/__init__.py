"""Testing a crafting system: books, missions, batch jobs and their reports."""
