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

function faultParts(fault, index) {
  return [
    heading(index ? 'Then' : 'First fault'),
    facts([
      ['fault', text(fault.summary)], ['signature', text(fault.signature)],
      ['rank', fault.rank], ['process', fault.process], ['line', text(fault.line)],
    ]),
    block(text(fault.details)),
  ];
}

function rankParts({ ranks }) {
  if (!ranks) return [];
  const rows = ranks.map(([state, stack], rank) => row(rank, text(state), block(text(stack))));
  return [heading('Ranks'), table(['rank', 'state', 'stack'], rows)];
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
  const rows = history.map(([site, verdict, hits, trials, device, warm]) => {
    const rate = `${hits}/${trials}${warm ? `, ${warm} in a warm process` : ''}`;
    const [started, machine, platform] = data.sites[site];
    return row(started, machine, data.platforms[platform], device, verdictLabel(verdict), rate);
  });
  const headings = ['run', 'machine', 'GPU and driver', 'evidence', 'verdict', 'hit'];
  return [heading('History'), table(headings, rows.reverse())];
}

function detail(cell) {
  const close = element('button', { type: 'button', onclick: () => panel.close() }, 'Close');
  return element('div', {},
    element('div', { className: 'bar' }, element('h2', { id: 'detail-title' }, cell.id), close),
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

function followAddress() {
  const cell = cellsById.get(new URLSearchParams(location.hash.slice(1)).get('cell'));
  if (!cell) return panel.close();
  panel.replaceChildren(detail(cell));
  if (!panel.open) panel.showModal();
  panel.scrollTop = 0;
}

panel.onclose = () => {
  if (!panel.open && location.hash) history.replaceState(null, '', location.href.split('#')[0]);
};
panel.onclick = (event) => event.target === panel && panel.close(); // the backdrop
addEventListener('hashchange', followAddress);
// A click on the link of the cell that has only just closed changes no address.
addEventListener('click', (event) => event.target.closest('a')?.hash === location.hash
  && location.hash && followAddress());
followAddress();
