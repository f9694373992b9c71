window.probe = waydown.attach(Phaser, {send: (lines) => window.keep(lines)});
