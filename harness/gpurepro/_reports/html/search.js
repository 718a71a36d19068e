// What the Find box matches. A cell has every word in its facts, or in its stacks and logs.

const folded = data.texts.map((each) => each.toLowerCase());
const PAST_TENSE = { pass: 'passed', fail: 'failed' };

for (const cell of data.cells) {
  const faults = (cell.faults ?? []).flat();
  cell.label = [cell.id, cell.verdict, PAST_TENSE[cell.verdict], cell.device, cell.flaky && 'flaky']
    .filter(Boolean).join(' ').toLowerCase();
  cell.facts = [
    cell.reason, cell.brief, cell.expected, cell.signatures, cell.machine, cell.source, cell.fix,
    cell.keywords, faults.map((fault) => [fault.summary, fault.message, fault.line, fault.kernel]),
  ].flat(2).filter(Boolean);
  cell.output = [
    faults.map((fault) => fault.details),
    [...cell.ranks ?? [], ...cell.logs ?? []].map(([, content]) => content),
  ].flat().filter(Boolean);
}

// Many cells share a text, so each text is tested once.
function inTexts(test) {
  const answers = [];
  return (numbers) => numbers.some((number) => answers[number] ??= test(folded[number]));
}

// 700 is not 1700, and size=1 is not size=16.
function wordTest(word) {
  if (!/(^|[=:])\d+$/.test(word)) return (content) => content.includes(word);
  const escaped = word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const whole = new RegExp(`${/^\d/.test(word) ? '(?<!\\d)' : ''}${escaped}(?!\\d)`);
  return (content) => whole.test(content);
}

function searchFor(query) {
  const typed = query.toLowerCase().trim();
  const words = typed.split(/\s+/).map((word) => word.replace(/^["'`(]+|["'`),.:;]+$/g, '')).filter(Boolean);
  const tests = words.map((word) => {
    const test = wordTest(word);
    const found = inTexts(test);
    // Any stack or log may have a number or a word such as "pass" in it by chance.
    const common = /^\d+$/.test(word) || Object.hasOwn(MARKS, word) || Object.values(PAST_TENSE).includes(word);
    return (cell) => test(cell.label) || found(cell.facts) || (!common && found(cell.output));
  });
  const pasted = inTexts((content) => content.includes(typed));
  return (cell) => tests.every((test) => test(cell)) || (words.length > 1 && pasted(cell.output));
}
