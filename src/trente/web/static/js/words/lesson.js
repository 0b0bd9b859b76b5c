// Each entry is [English, French]. The coups described are those arranged in web/lesson.py.

export default {
  "lesson.step": ["{step} of {steps}", "{step} sur {steps}"],
  "lesson.done": ["finished", "terminée"],
  "lesson.leave": ["Leave the lesson", "Quitter la leçon"],
  "lesson.real": ["Play with shuffled cards", "Jouer avec des cartes battues"],
  "lesson.follow": [
    "{order} Or leave the lesson to play freely.",
    "{order} Ou quittez la leçon pour jouer librement.",
  ],

  "lesson.rows.title": ["Two rows", "Deux rangées"],
  "lesson.rows.stake": [
    "Welcome. The cards are arranged, to show you the whole game in six coups. The croupier deals two rows, called Noir and Rouge, and you bet on which will have the lower total.",
    "Bienvenue. Les cartes sont préparées pour vous montrer tout le jeu en six coups. Le croupier tire deux rangées, Noir et Rouge, et vous pariez sur celle qui aura le total le plus bas.",
  ],
  "lesson.rows.stake.do": ["Put a chip on Rouge.", "Posez un jeton sur Rouge."],
  "lesson.rows.deal": [
    "Each row gets cards until it reaches 31 or more. An ace counts 1, a court card 10, and the rest their pips. The suits play no part in the totals.",
    "Chaque rangée reçoit des cartes jusqu’à 31 ou plus. L’as vaut 1, les figures 10, les autres leurs points. Les couleurs ne comptent pas dans le total.",
  ],
  "lesson.rows.deal.do": ["Press Deal, and watch the totals.", "Appuyez sur Tirer, et suivez les totaux."],

  "lesson.colour.title": ["The first card", "La première carte"],
  "lesson.colour.stake": [
    "You won even money, since 32 is lower than 36. The croupier calls last digits only: “six, deux”. The other two chances look at the colour of the very first card dealt.",
    "Vous gagnez une fois la mise, car 32 est plus bas que 36. Le croupier n’annonce que les unités : « six, deux ». Les deux autres chances regardent la couleur de la toute première carte.",
  ],
  "lesson.colour.stake.do": ["Put a chip on Couleur.", "Posez un jeton sur Couleur."],
  "lesson.colour.deal": [
    "Couleur wins if the first card matches the winning row: a red card and Rouge wins, or a black card and Noir wins. Otherwise Inverse wins.",
    "Couleur gagne si la première carte s’accorde avec la rangée gagnante : carte rouge et Rouge gagne, ou carte noire et Noir gagne. Sinon, c’est Inverse.",
  ],
  "lesson.colour.deal.do": ["Deal, and watch the first card.", "Tirez, et regardez la première carte."],

  "lesson.apres.title": ["A tie", "L’égalité"],
  "lesson.apres.stake": [
    "The first card was red and Rouge won, so Couleur won too. You now know all four chances. What if the two rows tie?",
    "La première carte était rouge et Rouge a gagné, donc Couleur aussi. Vous connaissez les quatre chances. Et si les rangées sont à égalité ?",
  ],
  "lesson.apres.stake.do": ["Put a chip on Noir.", "Posez un jeton sur Noir."],
  "lesson.apres.deal": [
    "Every total is from 31 to 40, so ties are common: about one coup in nine.",
    "Les totaux vont de 31 à 40 : l’égalité est donc fréquente, environ un coup sur neuf.",
  ],
  "lesson.apres.deal.do": ["Deal.", "Tirez."],

  "lesson.refait.title": ["The refait", "Le refait"],
  "lesson.refait.stake": [
    "A tie is an après, and your stake came back. So far the game is perfectly fair. The bank lives on a single exception.",
    "L’égalité s’appelle un après, et votre mise vous est rendue. Jusqu’ici le jeu est parfaitement équitable. La banque vit d’une seule exception.",
  ],
  "lesson.refait.stake.do": ["Put a chip on Rouge.", "Posez un jeton sur Rouge."],
  "lesson.refait.deal": [
    "About one coup in 46, both rows make exactly 31. That is the refait, and it costs every stake half its worth.",
    "Environ un coup sur 46, les deux rangées font exactement 31. C’est le refait, qui ôte à chaque mise la moitié de sa valeur.",
  ],
  "lesson.refait.deal.do": ["Deal.", "Tirez."],

  "lesson.prison.title": ["Prison", "La prison"],
  "lesson.prison.deal": [
    "Your stake is in prison. You could take half of it now, which is very slightly the better choice. Left there, it goes free if Rouge wins next, and is lost if Rouge loses.",
    "Votre mise est en prison. Vous pourriez en reprendre la moitié, ce qui vaut très légèrement mieux. Laissée là, elle est libérée si Rouge gagne, perdue si Rouge perd.",
  ],
  "lesson.prison.deal.do": ["This time, leave it and deal.", "Cette fois, laissez-la et tirez."],

  "lesson.insurance.title": ["Insurance", "L’assurance"],
  "lesson.insurance.stake": [
    "Rouge won, so your stake is free, though it won nothing. You can keep a stake out of prison altogether, at a price.",
    "Rouge a gagné : votre mise est libre, mais n’a rien gagné. On peut aussi lui éviter la prison, en payant.",
  ],
  "lesson.insurance.stake.do": ["Put a chip on Noir.", "Posez un jeton sur Noir."],
  "lesson.insurance.insure": [
    "Insurance costs 1% of the stake, a little less than the refait does. But this house asks at least 5 francs, so it is a bad buy for a small stake.",
    "L’assurance coûte 1 % de la mise, un peu moins que le refait. Mais cette maison demande au moins 5 francs : mauvaise affaire pour une petite mise.",
  ],
  "lesson.insurance.insure.do": ["Just this once, press Insure under Noir.", "Pour cette fois, appuyez sur Assurer, sous Noir."],
  "lesson.insurance.afford": ["That leaves too little to pay the premium.", "Il ne reste pas de quoi payer la prime."],
  "lesson.insurance.afford.do": ["Undo, and stake less.", "Annulez, et misez moins."],
  "lesson.insurance.deal": [
    "The large white counter shows the croupier that your stake is insured.",
    "Le grand jeton blanc montre au croupier que votre mise est assurée.",
  ],
  "lesson.insurance.deal.do": ["Deal.", "Tirez."],

  "lesson.end.title": ["That is the whole game", "Voilà tout le jeu"],
  "lesson.end": [
    "Another refait, and your insured stake came back whole. Shuffled cards are less kind: expect to lose about 1% of all that you stake, however you vary it.",
    "Encore un refait, et votre mise assurée revient entière. Des cartes battues sont moins aimables : comptez perdre environ 1 % de tout ce que vous misez, quelle que soit la méthode.",
  ],
};
