export default {
  "offer.name": "Votre nom, sinon votre ami verra « {name} »",
  "offer.save": "Valider",
  "offer.decline": "Non merci",
  "offer.named": "Votre ami verra votre nom.",
  "offer.challengeFull": "Ce défi est complet : son auteur ne verra pas votre résultat.",
  "offer.usual": "Vous jouez déjà ailleurs ?",
  "offer.usual.go": "Y ajouter ce résultat",
  "offer.key": "Ne perdez jamais vos parties.",
  "offer.key.go": "Obtenir une clé de secours",
};
