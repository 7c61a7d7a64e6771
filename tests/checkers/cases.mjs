// What is exported for every target. The routes and strategies are those that the program's help lists.
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const cli = process.env.PATHLENS_CLI;
export const inputs = fileURLToPath(new URL('inputs', import.meta.url));
export const schema = 'shop';

const help = execFileSync(cli, ['export', '--help'], { encoding: 'utf8' });
const choicesOf = (option) => help.match(new RegExp(`^ +--${option} [^]*?: ([\\w-]+(, [\\w-]+)+)`, 'm'))[1].split(', ');
const routes = choicesOf('route');
const loadingRoutes = ['tables', 'nested'];
const whole = ['--record', '/', '--type', 'none'];

/** The options of a strategy, with the paths that it needs. */
export const writing = (strategy, key = 'no') => [
    ...['--write', strategy, '--key', key],
    ...(/partition/.test(strategy) ? ['--partition', 'flag'] : []),
    ...(/timestamp|scd2/.test(strategy) ? ['--timestamp', 'made'] : []),
];

/** Deliveries of one project. The first freezes the model, and those in `evolving` change it. */
const project = (route, [first, ...later], evolving, ...options) => ({
    route,
    deliveries: [
        [first, '--save', 'PROJECT', ...options],
        ...later.map((input) => [input, '--project', 'PROJECT']),
        ...evolving.map((input) => [input, '--project', 'PROJECT', '--evolve']),
    ],
});

const single = (route, ...delivery) => ({ route, deliveries: [delivery] });
const forEach = (choices, make) => Object.fromEntries(choices.flatMap((choice) => Object.entries(make(choice))));

/** By name: a route, and deliveries that go into one database in turn. Each is an input and options. */
export const cases = {
    ...forEach(routes, (route) => ({
        [`${route} awkward.jsonl`]: single(route, 'awkward.jsonl'),
        [`${route} catalog.xml`]: single(route, 'catalog.xml'),
        [`${route} meanings.xml`]: single(route, 'meanings.xml'),
        [`${route} names.jsonl`]: single(route, 'names.jsonl', ...whole),
    })),
    'values --materialize': single('values', 'names.jsonl', ...whole, '--materialize', '--replace', '--prefix', 'own'),
    'raw --materialize': single('raw', 'week1.jsonl', ...whole, '--materialize'),
    'tables --replace': single('tables', 'week1.jsonl', ...whole, '--replace', '--prefix', 'own'),
    'raw folds.jsonl': single('raw', 'folds.jsonl', ...whole, '--pair', '/f=n', '--map', '/m'),
    'raw folds.xml': single('raw', 'folds.xml', '--record', '/c/p', '--type', 'none', '--pair', '/f=@n'),
    'raw keys.jsonl': single('raw', 'keys.jsonl', ...whole, '--map', '/m'),
    'raw mapping of XML': { ...single('raw', 'catalog.xml'), mapping: 'parts.properties' },
    'raw mapping of JSON': { ...single('raw', 'week1.jsonl', ...whole), mapping: 'items.properties' },
    ...forEach(choicesOf('write').filter((strategy) => strategy !== 'append'), (strategy) =>
        forEach(loadingRoutes, (route) => ({
            [`${route} --write ${strategy}`]: project(route, ['week1.jsonl', 'week2.jsonl'], [], ...whole, ...writing(strategy)),
        }))),
    ...forEach(routes.filter((route) => !loadingRoutes.includes(route)), (route) => ({
        [`${route} frozen`]: project(route, ['week1.jsonl', 'week2.jsonl'], [], ...whole, '--key', 'no'),
    })),
    ...forEach(loadingRoutes, (route) => ({
        [`${route} migration`]: project(route, ['week1.jsonl'], ['week3.jsonl'], ...whole, '--key', 'no'),
    })),
    'tables migration of NOT NULL': project('tables', ['required.xml'], ['lacking.xml'], '--xsd', 'required.xsd', '--key', '@no'),
};

/** Writes a case's exports into `scratch`. Returns their folders, or the `refusal` of the first that fails. */
export function exported(scratch, target, { route, deliveries, mapping }) {
    const folders = [];
    const run = (command, words, out) => {
        const own = words.map((word) => (word === 'PROJECT' ? join(scratch, 'project.pathlens') : word));
        const options = ['--target', target, '--schema', schema, '--out', out];
        const { status, stderr } = spawnSync(cli, [command, ...own, ...options], { cwd: inputs, encoding: 'utf8' });
        return status === 0 ? undefined : stderr || `${command} failed`;
    };
    for (const delivery of deliveries) {
        const folder = join(scratch, `delivery${folders.length + 1}`);
        // As a numbered script, a mapping's view is made after the load.
        const refusal = run('export', [...delivery, '--route', route], folder) ??
            (mapping && run('extract', [...delivery, '--mapping', mapping], join(folder, '03_mapping.sql')));
        if (refusal) return { refusal };
        folders.push(folder);
    }
    return { folders };
}
