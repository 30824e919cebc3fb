class Shop:
    def __init__(self, seed):
        self.gold, self.swords, self.over = 0, 0, False

    def actions(self):
        return ["work", "feast", "retire"] + ["buy"] * (self.gold >= 12)

    def act(self, action):
        self.gold += {"work": 1, "buy": -12}.get(action, -self.gold)
        self.swords, self.over = self.swords + (action == "buy"), action == "retire"

    def observe(self):
        return {"gold": self.gold, "swords": self.swords, "price": 100 // (3 - self.swords)}
