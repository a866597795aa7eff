export default {
  yourName: "Your name",
  settings: "Settings",
  "contrast.hint": "Blue and orange, with strong outlines",
  "hard.title": "Hard mode",
  "hard.hint":
    "Digits in the right place stay there, and those in the wrong place are used again. You can give it up in mid-game",
  "hard.nextGame": "This applies from your next game.",
  zone: "Time zone",
  "zone.auto": "Auto: {zone}",
  "zone.hint": "New codes arrive at midnight here. Auto follows your device when you travel.",

  data: "Your data",
  "data.intro": "There is no account. A cookie ties this browser to your games.",
  "data.yours": "Export or delete",
  "data.id": "Player id",
  "data.contact": "To reach whoever runs this site:",
  export: "Download my data",
  delete: "Delete my data",
  "delete.text":
    "This erases your games and statistics and takes you out of your groups. It cannot be undone.",
  "delete.confirm": "Delete everything",
  "delete.done": "Your data is deleted.",
  "transfer.send": "Play on another device",
  "transfer.create": "Get a transfer code",
  "transfer.qr": "QR code of the transfer link",
  "transfer.secret":
    "Scan it, or type the code under “Your data” on the other device. It works once, for {count} min. Keep it private: whoever uses it becomes you.",
  "transfer.receive": "Coming from another device?",
  "transfer.intro":
    "This link brings the games, streak and groups of {name} to this device. Continue only if you made it yourself.",
  "transfer.accept": "Continue",

  "error.deletion_unconfirmed":
    "The server did not confirm it, so your data may or may not be deleted. Try again to be sure.",
};
