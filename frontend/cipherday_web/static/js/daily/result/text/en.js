export default {
  "offer.name": "Your name, or your friend will see “{name}”",
  "offer.save": "Save",
  "offer.decline": "No thanks",
  "offer.named": "Your friend will see your name.",
  "offer.challengeFull": "This challenge is full, so its maker will not see your result.",
  "offer.usual": "Already play elsewhere?",
  "offer.usual.go": "Add this to your player",
  "offer.key": "Never lose your games.",
  "offer.key.go": "Get a recovery key",
};
