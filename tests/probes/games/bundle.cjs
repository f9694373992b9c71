// bundle.cjs TOOL PHASER [DEVTOOL]: builds ./main.ts into ./dist, or with "vite" serves it and prints the address.
'use strict';
const fs = require('node:fs');
const path = require('node:path');

const [tool, engine, devtool] = process.argv.slice(2), packages = path.resolve(__dirname, '../node_modules');
const alias = {phaser: `${packages}/${engine}`};
const page = (script) => `<!doctype html><body>${script}`;

const tools = {
  async vite() {
    const {createServer} = await import('vite');
    fs.writeFileSync('index.html', page('<script type="module" src="/main.ts"></script>'));
    const server = await createServer({configFile: false, logLevel: 'error', resolve: {alias},
      cacheDir: 'node_modules/.vite', optimizeDeps: {include: ['phaser']}, server: {host: '127.0.0.1', port: 0}});
    await server.listen();
    console.log(server.resolvedUrls.local[0]);
    process.stdin.on('end', () => process.exit()).resume();
  },

  // Vite's own minifier, which is quicker on a whole engine than its build.
  esbuild() {
    require('esbuild').buildSync({entryPoints: ['main.ts'], outdir: 'dist', bundle: true, minify: true, alias,
      sourcemap: devtool === 'map', logLevel: 'error'});
    fs.writeFileSync('dist/index.html', page('<script src="main.js"></script>'));
  },

  webpack() {
    const compilerOptions = {target: 'es2020', module: 'es2020', sourceMap: true};
    fs.writeFileSync('tsconfig.json', JSON.stringify({compilerOptions}));
    const rules = [{test: /\.ts$/, loader: require.resolve('ts-loader'), options: {transpileOnly: true}}];
    require('webpack')({mode: 'development', entry: './main.ts', ...devtool && {devtool}, resolve: {alias},
      module: {rules, noParse: /phaser\.js$/}}, (error, stats) => {
      if (error || stats.hasErrors()) throw error ?? new Error(stats.toString());
      fs.writeFileSync('dist/index.html', page('<script src="main.js"></script>'));
    });
  },
};

tools[tool]();
