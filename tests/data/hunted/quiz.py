"""A text program that cannot count beyond its list, and takes any line for a number."""

import random

secret = random.randrange(10**6)
print("Commands:\n  look  around\n  pick  a door\n  quit  the game")
while (command := input("> ")) != "quit":
    if command == "look":
        print(f"The wall says {secret}.")
    elif command == "pick":
        door = float(input("Which door (1-3)? "))
        if 1 <= door < 4:
            print(["red", "green", "blue"][round(door) - 1])
