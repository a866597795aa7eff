export default {
  "transfer.how":
    "Where you already play, open the menu, then “Your data”, and get a transfer code.",
  transfer: "Move to this device",
  "transfer.code": "Transfer code",
  "transfer.use": "Use code",
  "transfer.warning":
    "This device already has a history, as {name}. It will be replaced, not merged: it is lost, and leaves its groups.",
  "transfer.replace": "Replace",
  "transfer.done": "Welcome back, {name}.",
  "error.unknown_transfer_code":
    "This code is wrong, used or expired. Get a new one on the other device.",
  "transfer.warningShared":
    "This device already has a history, as {name}. It will be replaced here, and stays on your other devices.",
  "error.own_transfer_code":
    "That code is for the player who is already here. Use it on your other device.",
};
