export default {
  yourName: "Votre nom",
  settings: "Réglages",
  "contrast.hint": "Bleu et orange, contours marqués",
  "hard.title": "Mode difficile",
  "hard.hint":
    "Les chiffres bien placés restent en place, et les mal placés sont rejoués. On peut y renoncer en cours de partie",
  "hard.nextGame": "Ce choix vaudra dès votre prochaine partie.",
  zone: "Fuseau horaire",
  "zone.auto": "Auto : {zone}",
  "zone.hint": "Le code change à minuit dans ce fuseau. Auto suit votre appareil en voyage.",

  data: "Vos données",
  "data.intro": "Il n’y a pas de compte. Un cookie relie ce navigateur à vos parties.",
  "data.yours": "Exporter ou supprimer",
  "data.id": "Identifiant du joueur",
  "data.contact": "Pour joindre qui gère ce site :",
  export: "Télécharger mes données",
  delete: "Supprimer mes données",
  "delete.text":
    "Vos parties et statistiques seront effacées, et vous quitterez vos groupes. C’est définitif.",
  "delete.confirm": "Tout supprimer",
  "delete.done": "Vos données sont supprimées.",
  "transfer.send": "Jouer sur un autre appareil",
  "transfer.create": "Obtenir un code",
  "transfer.qr": "QR code du lien de transfert",
  "transfer.secret":
    "Sur l’autre appareil, ouvrez le lien, scannez-le, ou saisissez le code dans « Vos données ». Il sert une fois, pendant {count} min. Gardez-le pour vous : qui l’utilise devient vous.",
  "transfer.receive": "Vous venez d’un autre appareil ?",
  "transfer.copy": "Copier le lien",
  usual: "Ajouter à votre joueur",
  "usual.how":
    "Ouvrez ce lien dans le navigateur où vous jouez d’habitude. Vos parties d’ici rejoindront ce joueur, que les deux navigateurs ouvriront.",
  signOut: "Déconnecter mes autres appareils",
  "signOut.text":
    "Seul ce navigateur restera connecté. Une clé de secours reste valable : créez-en une nouvelle si quelqu’un d’autre peut l’avoir.",
  "signOut.confirm": "Les déconnecter",
  "signOut.done": "Vos autres appareils sont déconnectés.",
  "error.deletion_unconfirmed":
    "Le serveur n’a pas confirmé : vos données sont peut-être supprimées, peut-être pas. Réessayez pour en avoir le cœur net.",
};
