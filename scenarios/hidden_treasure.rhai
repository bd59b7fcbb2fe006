// What the chest holds. Each line is a find, what it needs on a D6, and the dice for how many.
let finds = [
  #{ one: "an artefact", needs: 5 },
  #{ one: "a shard", many: "shards", needs: 5, dice: "D3" },
  #{ one: "heavy armour", needs: 4 },
  #{ one: "a sword", needs: 3 },
  #{ one: "a gem worth 10 gold", many: "gems worth 10 gold each", needs: 5, dice: "D3" },
];

let haul = [`${roll("5D6", "gold")} gold`];
for find in finds {
  if roll("D6", "contents") < find.needs { continue; }
  let number = if "dice" in find { roll(find.dice, "how many") } else { 1 };
  haul.push(if number == 1 { find.one } else { `${number} ${find.many}` });
}
say(`${player} opened the chest: ${haul.reduce(|list, item| `${list}, ${item}`, "").sub_string(2)}.`);
