export default {
  apiDocs: "API pour les développeurs",
  percent: "{percent} %",
  "help.goal":
    "Trouvez le code à cinq chiffres en six essais. Un chiffre peut se répéter, et le code peut commencer par 0. Après chaque essai :",
  "help.green": "Un carré : ce chiffre est bien placé.",
  "help.orange": "Un rond : il est dans le code, mais ailleurs.",
  "help.grey": "Barré : le code n’en contient pas, ou pas davantage.",
  "help.repeats": "Chiffres répétés",
  "help.repeatsText":
    "Le code 75370 contient deux 7. Chacun ne compte qu’une fois, les bien placés d’abord : les trois autres sont donc barrés.",
  "help.jokerText": "Il révèle un chiffre et le verrouille. Chaque joker coûte 60 points.",
  "help.score": "Score",
  "help.scoreText":
    "Gagner du premier coup vaut 1 000 points, et chaque essai de plus en coûte 120. Le chrono part au premier essai ou joker : sous 2:30, vous gagnez jusqu’à 80 points ; au-delà, vous en perdez jusqu’à 80.",
  "help.lossText":
    "Après six échecs, les indices de votre meilleure ligne rapportent jusqu’à 400 points. Vous pouvez alors continuer pour le plaisir ou voir la solution.",
  "help.day": "Chaque jour",
  "help.dayText": "Tout le monde a le même code. Le suivant arrive à minuit, heure locale.",
  "help.play": "C’est parti",
  "help.typing": "Saisie",
  "help.typingText":
    "Touchez n’importe quelle case de votre ligne pour la remplir d’abord. Au clavier, les flèches parcourent la ligne et Espace laisse un trou.",

  "stats.played": "Parties",
  "stats.won": "Victoires",
  "stats.streak": "Série",
  "stats.bestStreak": "Série record",
  "stats.average": "Score moyen",
  "stats.best": "Score record",
  "stats.chart": "Vos essais",
  "stats.none": "Terminez un code du jour pour lancer votre graphique.",
  "stats.tries": { one: "{count} essai", other: "{count} essais" },
  "stats.thisGame": "cette partie",
  "stats.everyone": "Tout le monde, le {date}",
  "stats.everyoneText": {
    one: "Un seul joueur pour l’instant, avec {average} points.",
    other: "{count} joueurs, {percent} % de réussite, {average} points en moyenne.",
  },
  "day.won": "gagné",
  "day.wonLate": "gagné en archives",
  "day.notCounted": "non compté",
  "day.lost": "perdu",
  "day.started": "commencé",
  "day.score": { one: "{count} point", other: "{count} points" },
  "day.lostLate": "perdu en archives",
  "day.stillCounts": "compte encore",

  modes: "Autres codes",
  "modes.summary": "Archives, entraînement, défis",
  "daily.title": "Code du jour",
  "daily.summary": "Celui qui compte pour votre série",
  "archive.title": "Archives",
  "archive.summary": "Tous les jours passés, gratuitement",
  "archive.hint": "Choisissez un jour. Les jours passés ne changent pas vos statistiques.",
  "archive.hintLate":
    "Choisissez un jour. Le {date} compte encore pour vos statistiques et votre série, jusqu’à {time}. Les autres jours passés, non.",
  "practice.title": "Entraînement",
  "practice.summary": "Des codes au hasard, à volonté",
  "challenge.title": "Défier un ami",
  "challenge.summary":
    "Choisissez un code et envoyez le lien, qui ne le dévoile pas. Les résultats de vos amis s’affichent dans « Défis ».",
  "challenge.code": "Votre code",
  "challenge.create": "Créer le lien",
  challenges: "Défis",
  "challenges.title": "Défis",
  "challenges.summary": "Vos liens, leurs résultats, vos parties à finir",
  "challenge.yours": "Lancés par vous",
  "challenge.none": "Aucun pour l’instant. Créez-en un dans « Autres codes ».",
  "challenge.until": "ouvert jusqu’au {date}",
  "challenge.noResults": "Personne ne l’a encore terminé.",
  "challenge.allResults": "Voir tous les résultats",
  "challenge.unfinished": "À finir",
  "challenge.started": "Commencé le {date}",
  "challenge.unsolved": "Plus d’essais, solution non vue",
  "challenge.link": "Lien du défi",

  teams: "Jeu en équipes",
  "teams.summary": "Mots et indices, entre deux équipes",

  "groups.summary": "Un classement entre amis",
  coach: "Coach",
  "coach.summary": "Votre partie, ligne par ligne",
  "coach.notYet": "Une fois la partie terminée",
  "coach.notYetText":
    "Le coach analyse les parties terminées. Trouvez d’abord le code, ou affichez la solution.",
  "coach.codes": "Codes possibles",
  "coach.narrowed": "{before} → {after}",
  "coach.best": "Le coach n’a pas trouvé mieux.",
  "coach.better": "Le choix du coach :",
  "coach.only_code": "C’était le seul code encore possible.",
  "coach.last_try":
    "Au dernier essai, seul un code encore possible peut gagner. Le vôtre était déjà exclu.",
  "coach.safer":
    "Avec les essais restants, il aurait gagné {chance} % du temps, contre {yourChance} % pour votre ligne.",
  "coach.could_win":
    "Il trie à peu près aussi bien que votre ligne, et il pouvait être le bon code.",
  "coach.narrower": {
    one: "Il aurait laissé {count} code en moyenne, contre {yours} pour votre ligne.",
    other: "Il aurait laissé {count} codes en moyenne, contre {yours} pour votre ligne.",
  },
  "coach.finer":
    "Il ne laisse pas moins de codes en moyenne que votre ligne ({count} contre {yours}), mais n’en laisse plus souvent qu’une poignée.",
  "coach.remaining": "Encore possibles :",
  "coach.skill": "Adresse",
  "coach.skillText":
    "Votre ligne comparée à la meilleure : les essais qu’elle pouvait épargner, ou ses chances de gagner si c’est moins. Les couleurs obtenues n’y changent rien. La meilleure ligne est souvent un code déjà exclu, car il départage les autres.",
  "coach.luck": "Chance",
  "coach.luckText":
    "Le pourcentage des codes possibles pour lesquels la même ligne vous en aurait laissé plus à chercher, les égalités comptant pour moitié. La moyenne est 50.",
  "coach.won": "Cette ligne a gagné la partie.",
  "coach.solved": "Cette ligne a trouvé le code.",
  "coach.freePlay": "Jeu libre, sans points",

  "settings.summary": "Langue, thème, difficulté, nom",
  "data.summary": "Clé de secours, transfert, export, suppression",
  "error.not_a_digit": "« {character} » n’est pas un chiffre.",
  "error.wrong_length": "Un code a cinq chiffres, pas {length}.",
  "error.game_not_finished": "Le coach attend la fin de la partie.",
  "error.too_many_challenges":
    "Vous avez {limit} défis en cours. Attendez que le plus ancien expire.",
};
