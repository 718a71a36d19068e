// The address holds the filters and the open cell, so that Back, a reload and a link all restore them.

const fromAddress = (name) => new URLSearchParams(location.hash.slice(1)).get(name) ?? '';

function addressWith(changes, current = location.hash) {
  const fields = { ...Object.fromEntries(new URLSearchParams(current.slice(1))), ...changes };
  const readable = (value) => encodeURIComponent(value).replace(/%2F|%3A/g, decodeURIComponent);
  const pairs = Object.entries(fields).filter(([, value]) => value).map((pair) => pair.map(readable).join('='));
  return location.href.split('#')[0] + (pairs.length ? `#${pairs.join('&')}` : '');
}

const linkTo = (cell) => addressWith({ cell: cell.id }, '');
