// Checks the TextMate grammar with the tokenizer that VS Code uses.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { before, test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const read = (file) => fs.readFileSync(path.join(__dirname, file), "utf8");
const GRAMMAR = "scenario.tmLanguage.json";
const SCENARIOS = "../../scenarios";
let grammar;

before(async () => {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => textmate.parseRawGrammar(read(GRAMMAR), GRAMMAR),
  });
  grammar = await registry.loadGrammar("source.scenario");
});

// Each line, with its tokens and how many rules are still open at its end.
function tokenize(text) {
  let stack = textmate.INITIAL;
  return text.split("\n").map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
    stack = ruleStack;
    const scopesAt = (at) => tokens.find((token) => at < token.endIndex).scopes;
    return { line, scopesAt, open: stack.depth - 1 };
  });
}

// The innermost scope of the first and last letters of `part` must start with `scope`.
function expect(text, parts) {
  const lines = tokenize(text);
  for (const [part, scope] of Object.entries(parts)) {
    const { line, scopesAt } = lines.find(({ line }) => line.includes(part));
    for (const at of [line.indexOf(part), line.indexOf(part) + part.length - 1]) {
      const found = scopesAt(at).at(-1);
      assert.ok(found.startsWith(scope), `${part} is ${found}, not ${scope}, in: ${line}`);
    }
  }
}

test("an inch mark opens no text", () => {
  for (const length of ['12"', "12”", "2.5in", "6'", '2D6"', 'D3+1"', "40mm", "4+", "50%"]) {
    expect(`let a = ${length} and "words" or b`, {
      [length]: "constant.numeric",
      and: "keyword.operator",
      '"words"': "string.quoted",
      " b": "source",
    });
  }
  expect('let a = roll D(n)" and b', { and: "keyword.operator" });
  expect('board 60"x44" // small', { '44"': "constant.numeric", "// small": "comment" });
  expect('say "Turn 3" + more', { '"Turn 3"': "string.quoted", more: "source" });
});

test("prose is words to the end of the line, but for its insertions", () => {
  expect('rule "R" { > If 8" apart, // roll {gap + 1"} \\{twice}\n  forbid march(unit)\n}', {
    'If 8" apart, // roll': "string.unquoted.prose",
    '1"': "constant.numeric",
    "twice}": "string.unquoted.prose",
    forbid: "keyword.control",
    march: "entity.name.function",
  });
  expect("let a = (b\n    > 3)", { ">": "keyword.operator" });
});

test("any letter case will do, and a keyword is a name where it cannot be a keyword", () => {
  expect("DEFINE Größe For UNIT = IF unit.start THEN Roll 2d6 Else points", {
    DEFINE: "storage.type",
    Größe: "entity.name.function",
    IF: "keyword.control",
    start: "variable.other.property",
    Roll: "keyword.operator",
    "2d6": "constant.numeric.dice",
    points: "source",
  });
  expect("phases = [a]\nunit.swept = true", { phases: "source", unit: "source" });
});

test("a rhai script ends at its own closing brace", () => {
  const script = ["let m = #{ a: '}' };", 'f("}", #"}"#); // }', "/* /* } */ } */", "`} ${ {1} }`"];
  expect(`phase fire RHAI {\n${script.join("\n")}\n  > 2; return;\n}\noption gap = 1"`, {
    let: "storage.type.rhai",
    ">": "keyword.operator.rhai",
    return: "keyword.control.rhai",
    option: "storage.type.scenario",
  });
});

test("the founding scenarios", () => {
  const founding = (name) => read(`${SCENARIOS}/${name}.scn`);
  expect(founding("camp_followers"), { '"Camp Followers"': "string.quoted", "40mm": "constant" });
  expect(founding("missing_orders"), { '"Missing Orders"': "string.quoted" });
  expect(founding("battle_anarchy"), {
    is_empty: "entity.name.function.rhai",
    '"Line of retreat"': "string.quoted.double.scenario",
  });
});

test("in every bundled file, prose and inches are right and nothing is left open", () => {
  const all = fs.readdirSync(path.join(__dirname, SCENARIOS), { recursive: true });
  const seen = { prose: 0, inches: 0 };
  for (const file of all.filter((file) => file.endsWith(".scn"))) {
    const lines = tokenize(read(`${SCENARIOS}/${file}`));
    for (const { line, scopesAt, open } of lines) {
      const where = `${file}: ${line}`;
      if (line === "}") assert.equal(open, 0, where);
      if (/^\s*> \w/.test(line)) {
        assert.match(scopesAt(line.indexOf(">") + 2).at(-1), /prose/, where);
        seen.prose += 1;
      } else if (/^[^">/]* \d+"/.test(line)) {
        assert.match(scopesAt(line.indexOf('"')).at(-1), /numeric/, where);
        seen.inches += 1;
      }
      if (/ \{$/.test(line)) assert.doesNotMatch(scopesAt(line.length - 1).join(), /string/, where);
    }
    assert.equal(lines.at(-1).open, 0, file);
  }
  assert.ok(seen.prose > 100 && seen.inches > 100, JSON.stringify(seen));
});

test("it knows every keyword of the language", () => {
  const keywords = read("../scenario.pest").split("// ---- Keywords")[1].matchAll(/@\{ \(?"(\w+)"/g);
  const patterns = [];
  JSON.parse(read(GRAMMAR), (key, value) => {
    if (key === "match" || key === "begin") patterns.push(value.replace(/\\\w/g, " "));
    return value;
  });
  const known = new Set(patterns.join(" ").match(/\w+/g));
  assert.deepEqual([...keywords].map(([, word]) => word).filter((word) => !known.has(word)), []);
});
