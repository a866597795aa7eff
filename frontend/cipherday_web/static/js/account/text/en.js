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
    "Open the link, scan it, or type the code under “Your data” on the other device. It works once, for {count} min. Keep it private: whoever uses it becomes you.",
  "transfer.receive": "Coming from another device?",
  "transfer.copy": "Copy the link",
  usual: "Add to your usual player",
  "usual.how":
    "Open this link in the browser where you usually play. Your games here then join that player, and both browsers open it.",
  signOut: "Sign out my other devices",
  "signOut.text":
    "Only this browser stays signed in. A recovery key still works, so make a new one if someone else may have it.",
  "signOut.confirm": "Sign them out",
  "signOut.done": "Your other devices are signed out.",
  "error.deletion_unconfirmed":
    "The server did not confirm it, so your data may or may not be deleted. Try again to be sure.",
};
