// The server's refusals that a player can meet, in French. `{$name}` is a sum of money.

const SUM = "[0-9,.]*[0-9]";
const said = (pattern) => new RegExp(pattern.replace(/<(\w+)>/g, `(?<$1>${SUM})`).replace(/\[(\w+)\]\*/g, "(?<$1>.+?)"));

export default [
  [said("^a stake of <stake> on [chance]* is under the minimum of <limit>"), "Une mise de {$stake} sur {chance} est sous le minimum de {$limit}."],
  [said("^a stake of <stake> on [chance]* is over the maximum of <limit>"), "Une mise de {$stake} sur {chance} dépasse le maximum de {$limit}."],
  [said("cannot be insured: insurance starts at <limit>"), "On ne peut assurer qu’à partir de {$limit}."],
  [said("^that costs <due>, and the purse holds <purse>"), "Cela coûte {$due}, et la bourse contient {$purse}."],
  [said("^there is no stake to take back"), "Il n’y a aucune mise à reprendre."],
  [said("^there are no earlier stakes to repeat"), "Il n’y a aucune mise à répéter."],
  [said("^[name]* is already seated"), "{name} est déjà à table."],
  [said("^the table is full: it seats <seats>"), "La table est pleine : elle a {seats} places."],
  [said("a name must be 1 to <most> printable"), "Un nom doit avoir de 1 à {most} caractères imprimables."],
  [said("must be a plain number"), "Écrivez un nombre simple, comme 20 ou 12,50."],
  [said("may have at most two decimals"), "Un montant a deux décimales au plus."],
  [said("must be above zero"), "Le montant doit être supérieur à zéro."],
  [said("must be zero or more"), "Le montant ne peut pas être négatif."],
  [said("unknown card '[card]*'"), "Carte inconnue : « {card} ». Écrivez le rang puis l’enseigne, en anglais : AS 10h Td K♣."],
  [said("too many of [card]*: <count> are given.* only <held>"), "Trop de {card} : {count}, alors que le sabot en contient {held}."],
  [said("may not be more than <limit>"), "Un montant ne peut pas dépasser {$limit}."],
  [said("^a unit of <unit> is under .* minimum of <limit>"), "Une unité de {$unit} est sous le minimum de {$limit}."],
  [said("^a unit of <unit> is over .* maximum of <limit>"), "Une unité de {$unit} dépasse le maximum de {$limit}."],
  [said("sessions is <size>, over the limit of <limit>"), "Systèmes × coups × séances font {$size}, au-delà de la limite de {$limit}."],
  [said("simulations are unfinished"), "Trop de simulations sont en cours : interrompez-en une, ou patientez."],
  [said("^there is no simulation"), "Cette simulation n’existe plus."],
  [said("^[name]*: the file is empty"), "{name} : le fichier est vide."],
  [said("^[name]*: this is neither a text file"), "{name} : ce n’est ni du texte ni un classeur."],
  [said("^[name]*: no coups were found"), "{name} : aucun coup trouvé. Il faut des colonnes noir et rouge, ou une suite comme R N N A R."],
  [said("^there is no table"), "Cette table n’existe pas."],
  [said("is already open in another process"), "Cette partie est déjà ouverte dans un autre programme."],
  [said("larger than the limit of <limit> bytes"), "Le fichier dépasse la limite de {$limit} octets."],
];
