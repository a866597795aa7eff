export default {
  "transfer.how":
    "Là où vous jouez déjà, ouvrez le menu, puis « Vos données », et obtenez un code.",
  transfer: "Transférer ici",
  "transfer.code": "Code de transfert",
  "transfer.use": "Utiliser",
  "transfer.warning":
    "Cet appareil a déjà un historique, sous le nom {name}. Il sera remplacé, sans fusion : il sera perdu, et quittera ses groupes.",
  "transfer.replace": "Remplacer",
  "transfer.done": "Bon retour, {name}.",
  "error.unknown_transfer_code":
    "Ce code est faux, déjà utilisé ou expiré. Obtenez-en un autre sur l’autre appareil.",
  "transfer.warningShared":
    "Cet appareil a déjà un historique, sous le nom {name}. Il sera remplacé ici, et restera sur vos autres appareils.",
  "error.own_transfer_code":
    "Ce code est celui du joueur déjà présent ici. Utilisez-le sur votre autre appareil.",
};
