// Each case's matrix, and the filters. Rows are drawn a page at a time, so a large run stays quick.

const ROWS = 100;
const FIRST_PAGE = 600; // rows, of all cases together
const STRIP = 14; // runs
const filters = byId('filters');
const CONTROLS = ['find', 'verdict', 'device', 'machine'];
const chosen = () => Object.fromEntries(CONTROLS.map((id) => [id, byId(id).value]));

function strip(history) {
  const recent = history.slice(-STRIP).map(([, verdict]) => verdict);
  const label = `last runs, oldest first: ${recent.join(', ')}`;
  const marks = recent.map((verdict) => element('span', { className: verdict }, MARKS[verdict]));
  return element('span', { className: 'strip', role: 'img', ariaLabel: label, title: label }, marks);
}

function cellEntry(cell, matches) {
  if (!cell) return element('td', {}, '-');
  const link = element('a', { className: matches(cell) ? 'cell' : 'cell dim', href: linkTo(cell) },
    verdictLabel(cell.verdict), ` ${text(cell.brief)}`,
    cell.flaky && element('span', { className: 'tag flaky' }, 'flaky'),
    cell.history && strip(cell.history));
  return element('td', {}, link);
}

function platformEntry(cells, platform) {
  const labels = cells.map((cell) => {
    const last = cell?.history.findLast(([site]) => data.sites[site][2] === platform);
    if (!last) return element('span', { className: 'verdict skipped' }, 'no run');
    const label = verdictLabel(last[1]);
    if (['emulated', 'shared'].includes(last[4])) label.append(` (${last[4]})`);
    return label;
  });
  return element('td', { className: 'platform' }, labels);
}

// Appends `size` items now, and returns a button for the next ones.
function paged(parent, items, size, noun, draw) {
  let shown = 0;
  const more = element('button', { type: 'button' });
  const next = () => {
    const drawn = items.slice(shown, shown += size).map(draw);
    parent.append(...drawn);
    more.textContent = `Show more ${noun} (${items.length - shown} left)`;
    more.hidden = shown >= items.length;
    return drawn;
  };
  more.onclick = () => next()[0].querySelector('.cell').focus();
  next();
  return more;
}

function caseSection([each, rows], matches) {
  const headings = [...each.axes, ...each.variants, ...data.platforms];
  const grid = table(headings, []);
  const more = paged(grid.tBodies[0], rows, ROWS, 'rows', ([axes, cells]) => {
    const entries = [
      ...axes.map((value) => element('td', { className: 'axis' }, value)),
      ...cells.map((cell) => cellEntry(cell, matches)),
      ...data.platforms.map((_, platform) => platformEntry(cells, platform)),
    ];
    entries.forEach((entry, column) => { entry.dataset.heading = headings[column]; }); // for narrow screens
    return element('tr', {}, entries);
  });
  return element('section', { className: 'case' },
    heading(each.name), element('div', { className: 'scroll' }, grid), more,
    each.skips.map((why) => element('p', { className: 'quiet' }, `Skipped: ${why}`)));
}

function chosenFilter() {
  const { find, verdict, device, machine } = chosen();
  const found = searchFor(find);
  return (cell) => cell
    && (!verdict || cell.verdict === verdict || cell[verdict] === true)
    && (!device || cell.device === device)
    && (!machine || text(cell.machine) === machine)
    && found(cell);
}

function draw() {
  const matches = chosenFilter();
  const cases = data.cases
    .map((each) => [each, each.rows.filter(([, cells]) => cells.some(matches))])
    .filter(([, rows]) => rows.length);
  const list = element('div');
  let drawn = 0;
  const fitting = cases.findIndex(([, rows]) => (drawn += Math.min(rows.length, ROWS)) > FIRST_PAGE);
  const more = paged(list, cases, fitting < 0 ? cases.length : fitting, 'cases', (each) => caseSection(each, matches));
  byId('cases').replaceChildren(list, more);
  byId('shown').value = `${data.cells.filter(matches).length} of ${data.cells.length} cells`;
  byId('nothing').hidden = cases.length > 0 || data.cells.length === 0;
}

// Returns whether a control changed.
function setControls(valueOf) {
  const before = JSON.stringify(chosen());
  for (const id of CONTROLS) {
    const control = byId(id);
    control.value = valueOf(id);
    if (control.selectedIndex < 0) control.selectedIndex = 0; // a link from another run
  }
  return JSON.stringify(chosen()) !== before;
}

function applyFilters() {
  draw();
  history.replaceState(null, '', addressWith(chosen()));
}

function offer(id, first, values) {
  const counts = new Map();
  for (const value of values.filter(Boolean)) counts.set(value, (counts.get(value) ?? 0) + 1);
  const names = { attention: 'needs attention' };
  byId(id).append(new Option(first, ''), ...[...counts].map(([value, count]) =>
    new Option(`${(id === 'verdict' && names[value]) || value} (${count})`, value)));
}

function moveFocus(event) {
  const from = event.target.closest('td');
  const row = from.parentElement;
  const target = {
    ArrowLeft: from.previousElementSibling,
    ArrowRight: from.nextElementSibling,
    ArrowUp: row.previousElementSibling?.cells[from.cellIndex],
    ArrowDown: row.nextElementSibling?.cells[from.cellIndex],
  }[event.key]?.querySelector('.cell');
  if (!target) return;
  event.preventDefault();
  target.focus();
}

addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || panel.open) return;
  if (event.key === '/' && event.target !== byId('find')) {
    event.preventDefault();
    byId('find').focus();
  } else if (event.target.matches('.cell')) {
    moveFocus(event);
  }
});

for (const each of data.cases) {
  each.rows = each.rows.map(([axes, numbers]) => [axes, numbers.map((n) => data.cells[n])]);
}
offer('verdict', 'all', [
  ...data.cells.map((cell) => cell.attention && 'attention'),
  ...data.cells.map((cell) => cell.flaky && 'flaky'),
  ...data.cells.map((cell) => cell.verdict),
]);
offer('device', 'any', data.cells.map((cell) => cell.device));
offer('machine', 'any', data.cells.map((cell) => text(cell.machine)));
filters.hidden = false;
filters.oninput = applyFilters;
filters.onsubmit = (event) => event.preventDefault();
byId('clear').onclick = () => {
  setControls(() => '');
  applyFilters();
  byId('find').focus();
};
// Drawing again would lose the focus and the rows that were asked for, so only a change does.
addEventListener('popstate', () => setControls(fromAddress) && draw());
keepClearOf(filters, byId('cases'));
setControls(fromAddress);
draw();
