class Shop:
    def __init__(self, seed):
        self.gold, self.swords, self.day, self.over = 10, 0, 0, False

    def actions(self):
        return ["work", "sleep"] + ["buy"] * (self.gold >= 25) + ["sell"] * (self.swords > 0)

    def act(self, action):
        self.gold += {"work": 1, "sleep": -1, "buy": -25, "sell": 20}[action] * (self.gold > 0)
        self.swords += {"buy": 1, "sell": -1}.get(action, 0)
        self.day, self.over = self.day + 1, self.day == 99

    def observe(self):
        return {"gold": self.gold, "swords": self.swords, "price": 100 // (3 - self.swords)}
