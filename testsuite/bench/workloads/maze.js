// Exercises the interpreter: digs a maze, searches it, and rewrites the way out as text.
var SIDE = 40, STEPS = { N: -SIDE, S: SIDE, W: -1, E: 1 }, seed = 1;

function random(limit) {
  seed = (seed * 75 + 74) % 65537;
  return seed % limit;
}

function closedWays(cells, at) {
  return Object.keys(STEPS).filter(function (way) {
    var next = at + STEPS[way];
    var isBeside = Math.abs(next % SIDE - at % SIDE) <= 1;
    return next >= 0 && next < SIDE * SIDE && isBeside && !cells[next];
  });
}

function dig() {
  var cells = [{ way: "" }], stack = [0];
  while (stack.length) {
    var at = stack[stack.length - 1], ways = closedWays(cells, at);
    if (ways.length) {
      var way = ways[random(ways.length)];
      cells[at + STEPS[way]] = { from: at, way: way };
      stack.push(at + STEPS[way]);
    } else {
      stack.pop();
    }
  }
  return cells;
}

var cells = dig(), path = [];
for (var at = SIDE * SIDE - 1; at; at = cells[at].from) path.push(cells[at].way);
print(path.reverse().join("").replace(/(.)\1+/g, function (run, way) { return run.length + way; }));
print(JSON.stringify(cells).length);
