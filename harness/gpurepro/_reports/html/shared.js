// The run's data, and the only way that text gets into the page: as text nodes.

const data = JSON.parse(document.getElementById('data').textContent);
const text = (number) => data.texts[number ?? 0];
const byId = (id) => document.getElementById(id);

const MARKS = {
  pass: '✓', reproduced: '●', fail: '✗', not_reproduced: '⊘',
  inconclusive: '?', skipped: '–', error: '!', not_run: '○',
};

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

function verdictLabel(verdict) {
  const mark = element('span', { ariaHidden: 'true' }, `${MARKS[verdict]} `);
  return element('span', { className: `verdict ${verdict}` }, mark, verdict);
}

function table(headings, rows) {
  // Names such as CUDA_DISABLE_PTX_JIT may break, or they would push the results out of sight.
  const breakable = (name) => name.split(/(?<=_)/).flatMap((part) => [part, element('wbr')]);
  const head = element('tr', {}, headings.map((name) => element('th', { scope: 'col' }, breakable(name))));
  return element('table', {}, element('thead', {}, head), element('tbody', {}, rows));
}

// A browser may deny a local or sandboxed page its storage. The theme then lasts until a reload.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

// A bar that sticks to the top must not cover what has the focus, however its text wraps.
function keepClearOf(bar, content) {
  new ResizeObserver(() => content.style.setProperty('--bar', `${bar.offsetHeight}px`)).observe(bar);
}

const root = document.documentElement.dataset;
root.theme = withStorage((storage) => storage.getItem('gpurepro-theme')) ?? '';
byId('theme').hidden = false;
byId('theme').onclick = () => {
  const dark = root.theme ? root.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  root.theme = dark ? 'light' : 'dark';
  withStorage((storage) => storage.setItem('gpurepro-theme', root.theme));
};
