// The panel that shows one cell. The address says which, so each cell has a link.

const EVIDENCE = {
  hardware: 'hardware: a real GPU for each logical one',
  shared: 'shared: several logical GPUs on fewer real ones',
  emulated: 'emulated on the CPU: no evidence about a driver or a card',
  host: 'host: no GPU involved',
};
const cellsById = new Map(data.cells.map((cell) => [cell.id, cell]));
const panel = byId('detail');

const heading = (title) => element('h3', {}, title);
const block = (content) => content && element('pre', {}, content);
const row = (...values) => element('tr', {}, values.map((value) => element('td', {}, value)));

function reference(address) {
  if (!/^https?:\/\//i.test(address)) return address;
  return element('a', { href: address, rel: 'noreferrer', target: '_blank' }, address);
}

function facts(pairs) {
  const known = pairs.filter(([, value]) => value || value === 0);
  return element('dl', {}, known.flatMap(([name, value]) => [
    element('dt', {}, name), element('dd', {}, value),
  ]));
}

function copyable(command) {
  const shown = block(command);
  const button = element('button', { type: 'button', ariaLive: 'polite' }, 'Copy');
  button.onclick = async () => {
    getSelection().selectAllChildren(shown);
    try {
      await navigator.clipboard.writeText(command);
      button.textContent = 'Copied';
    } catch { // a page served over plain http has no clipboard API
      button.textContent = document.execCommand('copy') ? 'Copied' : 'Press Ctrl+C';
    }
  };
  return element('div', { className: 'bar' }, shown, button);
}

function faultFacts(fault) {
  return [
    facts([
      ['fault', text(fault.summary)], ['signature', text(fault.signature)],
      ['rank', fault.rank], ['process', fault.process], ['line', text(fault.line)],
      ['kernel', text(fault.kernel)],
    ]),
    block(text(fault.details)),
  ];
}

function faultParts([fault, ...echoes], index) {
  const owners = echoes.map(({ rank, process }) => (rank === null ? `process ${process ?? '?'}` : `rank ${rank}`));
  return [
    heading(index ? 'Then' : 'First fault'), ...faultFacts(fault),
    echoes.length > 0 && element('details', {},
      element('summary', {}, `Then the same in ${owners.join(', ')}`), echoes.flatMap(faultFacts)),
  ];
}

function rankParts({ ranks }) {
  if (!ranks) return [];
  const rows = ranks.map(([state, stack], rank) => row(rank, text(state), block(text(stack))));
  const stacks = ranks.some(([, stack]) => stack);
  return [heading('Ranks'), table(['rank', 'state', stacks ? 'stack' : ''], rows)];
}

function logParts({ logs }) {
  if (!logs) return [heading('Log'), element('p', { className: 'quiet' }, 'No output was recorded.')];
  return [heading('Log'), ...logs.flatMap(([name, content]) => [
    element('p', { className: 'quiet' }, content ? name : `${name} is not in this page`),
    block(text(content)),
  ])];
}

function historyParts({ history }) {
  if (!history) return [];
  const rows = history.map(([site, verdict, hits, trials, device, warm, fault]) => {
    const rate = `${hits}/${trials}${warm ? `, ${warm} in a warm process` : ''}`;
    const [started, machine, platform] = data.sites[site];
    return row(started, verdictLabel(verdict), text(fault), rate, machine, data.platforms[platform], device);
  });
  const headings = ['run', 'verdict', 'fault', 'hit', 'machine', 'GPU and driver', 'evidence'];
  return [heading('History'), element('div', { className: 'history' }, table(headings, rows.reverse()))];
}

function missing(id) {
  const caseOf = (cellId) => cellId.split('[')[0];
  const others = data.cells.filter((cell) => caseOf(cell.id) === caseOf(id)).slice(0, 20);
  return element('div', {},
    element('p', { className: 'card unsure' }, 'This cell is not in this run.'),
    others.length > 0 && [
      heading('Cells of the same case'),
      element('ul', { className: 'cells' }, others.map((cell) =>
        element('li', {}, element('a', { href: linkTo(cell) }, cell.id)))),
    ]);
}

function detail(cell) {
  return element('div', {},
    element('p', {}, verdictLabel(cell.verdict), ` ${text(cell.reason)}`),
    (cell.notes ?? []).map((note) => element('p', { className: 'card' }, text(note))),
    cell.flaky && element('p', { className: 'card unsure' }, 'Flaky: it fails in some runs and not in others.'),
    facts([
      ['expected', text(cell.expected)], ['evidence', EVIDENCE[cell.device]],
      ['machine', text(cell.machine)], ['trials', text(cell.rate)],
      ['faults', text(cell.signatures)], ['Xid', cell.xids?.join(', ')], ['seconds', cell.seconds],
      ['upstream report', reference(text(cell.source))], ['upstream fix', reference(text(cell.fix))],
      ['link', element('a', { href: linkTo(cell) }, 'this cell')],
    ]),
    cell.rerun && [heading('Rerun'), copyable(cell.rerun)],
    (cell.faults ?? []).flatMap(faultParts),
    rankParts(cell), logParts(cell), historyParts(cell));
}

function showPanel() {
  const id = fromAddress('cell');
  if (!id) return panel.close();
  // Ids such as t04+03 get pasted into an address, where a plus sign reads as a space.
  const cell = cellsById.get(id) ?? cellsById.get(id.replaceAll(' ', '+'));
  byId('detail-title').textContent = cell?.id ?? id;
  byId('detail-body').replaceChildren(cell ? detail(cell) : missing(id));
  if (!panel.open) panel.showModal();
  byId('close').focus();
  panel.scrollTop = 0;
}

// Opening a cell and closing it are each one step of the browser's history.
function goTo(id) {
  if (id !== fromAddress('cell')) history.pushState(null, '', addressWith({ cell: id }));
  showPanel();
}

addEventListener('click', (event) => {
  const link = event.target.closest('a:not([target])');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault(); // the link has no filters in it, and following it would drop them
  goTo(new URLSearchParams(link.hash.slice(1)).get('cell'));
});

// Selecting text or dragging the scroll bar may end on the backdrop, and is no click on it.
const onBackdrop = (event) => event.target === panel && event.clientX < panel.getBoundingClientRect().left;
let pressedOnBackdrop = false;
panel.onpointerdown = (event) => { pressedOnBackdrop = onBackdrop(event); };
panel.onclick = (event) => { if (pressedOnBackdrop && onBackdrop(event)) goTo(''); };
panel.onclose = () => { if (!panel.open) goTo(''); };
byId('close').onclick = () => goTo('');
keepClearOf(panel.firstElementChild, byId('detail-body'));
addEventListener('popstate', showPanel);
showPanel();
