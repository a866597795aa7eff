export default {
  "transfer.how":
    "Saisissez votre clé de secours. Ou bien, là où vous jouez déjà, ouvrez le menu, puis « Vos données », et obtenez un code. Leur lien convient aussi.",
  transfer: "Retrouver votre joueur",
  "transfer.code": "Clé de secours ou code de transfert",
  "transfer.use": "Chercher mon joueur",
  "transfer.replace": "Remplacer",
  "transfer.done": "Bon retour, {name}.",
  "transfer.show": "Afficher ma saisie",
  "transfer.question": "Est-ce bien vous ?",
  "transfer.here": "Sur cet appareil",
  "transfer.other": "D’après la clé ou le code",
  "transfer.games": { one: "{count} partie du jour", other: "{count} parties du jour" },
  "transfer.streak": "série de {count}",
  "transfer.mergeText":
    "La fusion en fait un seul joueur, avec les parties, la série et les groupes des deux. C’est définitif.",
  "transfer.access":
    "Chaque appareil et chaque clé de {name} aura accès à tout ce qui est joué ici. Ne continuez que si la clé, le code ou le lien est le vôtre.",
  "transfer.merge": "Fusionner les deux",
  "transfer.accept": "Continuer",
  "transfer.someoneElse": "C’est quelqu’un d’autre",
  "transfer.lost":
    "{other} remplacera {here} sur cet appareil. Sans clé de secours, le joueur {here} sera perdu pour de bon, et quittera ses groupes.",
  "transfer.leaves":
    "{other} remplacera {here} sur cet appareil. Une clé de secours ou un autre appareil peut encore ouvrir {here}.",
  "transfer.keyFirst": "D’abord, une clé pour {here}",
  key: "Clé de secours",
  "key.intro":
    "Une clé de secours rend les parties, la série et les groupes si cet appareil est perdu ou ses cookies effacés. Sans adresse e-mail.",
  "key.exists": "Une clé a déjà été créée. Elle ne peut plus être affichée.",
  "key.make": "Créer une clé de secours",
  "key.renew": "Créer une nouvelle clé",
  "key.renewText": "L’ancienne clé ne fonctionnera plus. Les appareils déjà connectés le restent.",
  "key.secret":
    "Enregistrez-la maintenant : elle n’est affichée qu’une fois. Gardez-la pour vous : qui la détient devient vous.",
  "key.user": "Enregistrer sous",
  "key.password": "Clé",
  "key.save": "Ajouter à mes mots de passe",
  "key.offered": "Si le navigateur n’a pas proposé de l’enregistrer, copiez-la ou téléchargez-la.",
  "key.download": "Télécharger",
  "key.file":
    "Clé de secours Cipherday de {name}\n\n{key}\n\nOuvrez ce lien sur un nouvel appareil, ou saisissez la clé dans « Vos données » :\n{url}\n",
  "error.unknown_transfer_code":
    "Ce code est faux, déjà utilisé ou expiré. Obtenez-en un autre sur l’autre appareil.",
  "error.own_transfer_code":
    "C’est le joueur déjà présent ici. Utilisez cette clé ou ce code sur votre autre appareil.",
  "error.unknown_recovery_key": "Cette clé est fausse, ou une plus récente l’a remplacée.",
  "error.too_much_to_merge":
    "À eux deux, ils ont trop d’appareils, de parties, de groupes et de salons. Déconnectez d’autres appareils ou quittez des groupes, puis réessayez.",
};
