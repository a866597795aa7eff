export default {
  "transfer.how":
    "Enter your recovery key. Or, where you already play, open the menu, then “Your data”, and get a transfer code. A link to either works too.",
  transfer: "Bring your player",
  "transfer.code": "Recovery key or transfer code",
  "transfer.use": "Find my player",
  "transfer.replace": "Replace",
  "transfer.done": "Welcome back, {name}.",
  "transfer.show": "Show what I type",
  "transfer.question": "Is this you?",
  "transfer.here": "On this device",
  "transfer.other": "From the key or code",
  "transfer.games": { one: "{count} daily game", other: "{count} daily games" },
  "transfer.streak": "streak of {count}",
  "transfer.mergeText":
    "Merging makes one player of the two, with the games, streak and groups of both. It cannot be undone.",
  "transfer.access":
    "Every device and key of {name} gets access to all that is played here. Go on only if the key, code or link is your own.",
  "transfer.merge": "Merge the two",
  "transfer.accept": "Continue",
  "transfer.someoneElse": "That is someone else",
  "transfer.lost":
    "{other} will replace {here} on this device. Without a recovery key, {here} is then lost for good, and leaves any groups.",
  "transfer.leaves":
    "{other} will replace {here} on this device. A recovery key or another device can still open {here}.",
  "transfer.keyFirst": "First, a key for {here}",
  key: "Recovery key",
  "key.intro":
    "A recovery key brings back the games, streak and groups if this device is lost or its cookies are cleared. It needs no email.",
  "key.exists": "A key has been made already. It cannot be shown again.",
  "key.make": "Make a recovery key",
  "key.renew": "Make a new key",
  "key.renewText": "The earlier key will stop working. Devices that are signed in stay so.",
  "key.secret": "Save it now: it is shown only once. Keep it private: whoever has it becomes you.",
  "key.user": "Save as",
  "key.password": "Key",
  "key.save": "Save in my password manager",
  "key.offered": "If your browser did not offer to save it, copy or download it.",
  "key.download": "Download",
  "key.file":
    "Cipherday recovery key of {name}\n\n{key}\n\nOpen this link on a new device, or enter the key under “Your data”:\n{url}\n",
  "error.unknown_transfer_code":
    "This code is wrong, used or expired. Get a new one on the other device.",
  "error.own_transfer_code":
    "That is for the player who is already here. Use it on your other device.",
  "error.unknown_recovery_key": "This key is wrong, or a newer one has replaced it.",
  "error.too_much_to_merge":
    "The two have too many devices, games, groups and rooms between them. Sign out other devices or leave some groups, then try again.",
};
