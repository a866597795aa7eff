export default {
  earlier: "Plus tôt",
  later: "Plus tard",
  shareLink: "Partager",
  you: "(vous)",
  save: "Enregistrer",
  saved: "Enregistré",

  find: "Chercher un joueur",
  "find.none": "Personne ne porte ce nom.",
  more: "Afficher la suite",
  "column.rank": "#",
  "column.player": "Joueur",
  "column.tries": "Essais",
  "column.wins": "Gagnés",
  "column.jokers": "Jokers",
  "column.streak": "Série",
  "column.score": "Score",
};
