"""Seeded, made-up scenes, and models that each have one fault. No real picture or model is behind them."""

FOLDER = "simulated"
SIMULATED = {
    "simulated/text/gt": "Simulated signs: 120 made-up images with lines of words, some marked ###.",
    "simulated/text/careful": "Simulated: one tight box for each word, with a few misses and false alarms.",
    "simulated/text/splitter": "Simulated: finds nearly all the text, but cuts many long words in two.",
    "simulated/text/merger": "Simulated: finds nearly all the text, but often joins neighbouring words.",
    "simulated/text/clipper": "Simulated: finds nearly every word, but often cuts off its last letters.",
    "simulated/text/misreader": "Simulated: good boxes, but a wrong letter in many words.",
    "simulated/objects/gt": "Simulated streets: 200 made-up images with five classes, some objects difficult.",
    "simulated/objects/careful": "Simulated: tight boxes, with a few misses and false alarms.",
    "simulated/objects/loose": "Simulated: finds nearly every object, but places its boxes roughly.",
    "simulated/objects/duplicator": "Simulated: good boxes, but often several for one object.",
    "simulated/objects/confuser": "Simulated: tight boxes, but takes cats for dogs and cars for buses.",
    "simulated/objects/short-sighted": "Simulated: very tight boxes, but misses most small objects.",
}
"""What a config can name, with what the leaderboard says of it."""
