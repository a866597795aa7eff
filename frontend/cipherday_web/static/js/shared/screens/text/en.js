export default {
  earlier: "Earlier",
  later: "Later",
  shareLink: "Share",
  you: "(you)",
  save: "Save",
  saved: "Saved",

  find: "Find a player",
  "find.none": "Nobody has that name.",
  more: "Show more",
  "column.rank": "#",
  "column.player": "Player",
  "column.tries": "Tries",
  "column.wins": "Wins",
  "column.jokers": "Jokers",
  "column.streak": "Streak",
  "column.score": "Score",
};
