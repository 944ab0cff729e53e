"""What a game's archive holds. A test keeps every table in one of these two lists."""

from django.db.models import Model

from potra.table.models import (
    accounts,
    authorship,
    budgets,
    chats,
    days,
    games,
    material,
    news,
    organising,
    pictures,
    record,
    room,
    rounds,
    settings,
    story,
    waiting,
)

FORMAT, VERSION = "potra-game", 2

# Each table, in an order that it can be loaded in, with the lookup that leads from it to the game.
TABLES: dict[type[Model], str] = {
    games.Game: "pk",
    games.Seat: "game",
    games.Group: "game",
    games.Character: "game",
    games.Trace: "character__game",
    games.Scene: "game",
    games.Scene.cast.through: "scene__game",
    record.Entry: "game",
    record.Content: "entry__game",
    record.Recipient: "entry__game",
    record.Balance: "character__game",
    record.Movement: "character__game",
    record.Turn: "game",
    pictures.Picture: "game",
    material.Material: "game",
    material.Material.readers.through: "material__game",
    material.Material.pictures.through: "material__game",
    material.Reveal: "material__game",
    rounds.Tracker: "game",
    budgets.StoredBudget: "game",
    organising.Recipe: "game",
    organising.Casting: "character__game",
    organising.Obstacle: "game",
    days.DayCount: "character__game",
    days.DayTerms: "game",
    story.StoryText: "game",
    story.StoryRelease: "game",
    room.Item: "game",
    room.Arrival: "character__game",
    room.Reminder: "game",
    room.Banner: "game",
    room.SeenBy: "seat__game",
    authorship.Passage: "game",
}

# Logins, invitations, what is one person's own, and deadlines, which would pass before the players had their seats.
LEFT_OUT: set[type[Model]] = {
    accounts.Account,
    accounts.Token,
    accounts.Link,
    games.Invitation,
    record.Receipt,
    settings.Setting,
    news.Bookmark,
    news.Notice,
    news.Absence,
    news.Mailbox,
    news.PushSubscription,
    news.Confirmation,
    waiting.StandingOrder,
    waiting.Deadline,
    chats.Chat,
    chats.ChatLink,
    chats.ChatMessage,
    chats.ChatUpdate,
    chats.Delivery,
}
