// The baseline for `solve`: proven values, on boards of up to 128 fields.
//
//   c++ -O2 -march=native -std=c++17 -o prove prove.cpp
//   ./prove ROWS COLUMNS W AT_LEAST SECONDS_PER_FIELD [naive] [MOVE...]
//
// Prints, for each field after the moves, what perfect play gives the player who takes it:
// + a win, = a draw, - a loss, ? not proven in time, . taken. `naive` uses plain minimax.
// Its tables keep a 64-bit hash in place of the position, which a real proof should not.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>
using Set = unsigned __int128;
using std::vector;

struct Window { Set fields, flanks; };
int rows, columns, win, fields;
Set board;
vector<Window> windows;

Set bit(int field) { return Set(1) << field; }
int count(Set set) { return __builtin_popcountll(set) + __builtin_popcountll(set >> 64); }
int first(Set set) { return uint64_t(set) ? __builtin_ctzll(set) : 64 + __builtin_ctzll(set >> 64); }
uint64_t mix(uint64_t x) { x = (x ^ x >> 31) * 0x9e3779b97f4a7c15; x = (x ^ x >> 29) * 0xbf58476d1ce4e5b9; return x ^ x >> 32; }
uint64_t hash(Set set) { return mix(mix(uint64_t(set) + 1) + uint64_t(set >> 64)); }
#define EACH(field, set) for (Set rest_ = (set); rest_; rest_ &= rest_ - 1) if (int field = first(rest_); true)

// What `own` still needs of each window that it can fill.
void needs(Set own, Set other, vector<Set>& out) {
    out.clear();
    for (auto& window : windows)
        if (!(window.fields & other) && !(window.flanks & own)) out.push_back(window.fields & ~own);
}
Set threats(const vector<Set>& edges) {
    Set found = 0;
    for (Set edge : edges) if (!(edge & (edge - 1))) found |= edge;
    return found;
}

// The relaxed game: the attacker only makes, the defender only breaks. If the defender holds
// that game, the attacker cannot win the real one.
struct Weights { double total, of[128]; Set used, dominated; };
Weights reduce(vector<Set>& edges) {
    for (;;) {
        Weights weights{};
        Set common[128], paired = 0;
        std::fill(common, common + fields, ~Set(0));
        for (Set edge : edges) {
            double weight = 1.0 / (1 << count(edge));
            weights.total += weight, weights.used |= edge;
            EACH(field, edge) common[field] &= edge, weights.of[field] += weight;
        }
        EACH(field, weights.used) EACH(other, common[field] & ~bit(field)) {
            weights.dominated |= bit(field);
            if (common[other] & bit(field)) paired |= bit(field);
        }
        if (!paired) return weights;
        edges.erase(std::remove_if(edges.begin(), edges.end(), [&](Set edge) { return edge & paired; }), edges.end());
    }
}
bool potential_holds(const Weights& weights, bool maker_moves) {
    return weights.total + (maker_moves ? *std::max_element(weights.of, weights.of + fields) : 0) < 1;
}
std::unordered_map<uint64_t, bool> relaxed;
long work;
bool breaker_holds(vector<Set> edges, bool maker_moves) {
    Set urgent = threats(edges);
    if (count(urgent) > (maker_moves ? 0 : 1)) return false;
    Weights weights = reduce(edges);
    if (potential_holds(weights, maker_moves)) return true;
    uint64_t key = maker_moves;
    for (Set edge : edges) key += hash(edge);
    if (auto known = relaxed.find(key); known != relaxed.end()) return known->second;
    if (--work < 0) return false;
    vector<int> moves;
    EACH(field, urgent ? urgent : weights.used & ~weights.dominated) moves.push_back(field);
    std::sort(moves.begin(), moves.end(), [&](int a, int b) { return weights.of[a] > weights.of[b]; });
    if (!maker_moves && moves.size() > 4) moves.resize(4);
    bool holds = maker_moves;
    for (int move : moves) {
        vector<Set> after;
        for (Set edge : edges) if (maker_moves || !(edge & bit(move))) after.push_back(edge & ~bit(move));
        if (breaker_holds(after, !maker_moves) != maker_moves) { holds = !maker_moves; break; }
    }
    if (holds || work >= 0) relaxed[key] = holds;
    return holds;
}

// Proof-number search of the real game. The attacker succeeds by winning, the defender otherwise.
const uint32_t SURE = 1 << 30;
struct Numbers { uint32_t succeed, fail; };
const Numbers SUCCEEDS{0, SURE}, FAILS{SURE, 0};
struct Slot { uint64_t key; Numbers numbers; };
vector<Slot> table(1 << 23);
uint64_t key_of(Set own, Set other, bool attacks) { return mix(hash(own) + 3 * hash(other) + attacks); }
Slot& slot(uint64_t key) { return table[key & (table.size() - 1)]; }

// The moves worth trying, or none and the verdict.
Numbers judge(Set own, Set other, bool attacks, vector<int>* list) {
    static vector<Set> mine, theirs;
    needs(own, other, mine), needs(other, own, theirs);
    Set moves = board & ~own & ~other, urgent = threats(theirs);
    if (threats(mine)) return SUCCEEDS;
    if (count(urgent) > 1) return FAILS;
    if (!moves) return attacks ? FAILS : SUCCEEDS;
    double weight[128] = {};
    Set forcing = 0, partners[128] = {};
    for (Set edge : mine) if (count(edge) == 2) forcing |= edge;
    for (Set edge : theirs) if (count(edge) == 2) EACH(field, edge) partners[field] |= edge & ~bit(field);
    if (urgent) moves = urgent;
    else EACH(field, moves) if (count(partners[field]) > 1)
        moves &= forcing | bit(field) | (count(partners[field]) == 2 ? partners[field] : 0);
    if (!moves) return FAILS;
    if (list) for (auto* edges : {&mine, &theirs}) for (Set edge : *edges) EACH(field, edge) weight[field] += 1.0 / (1 << count(edge));
    auto& attack = attacks ? mine : theirs;
    if (attack.size() < 40 && potential_holds(reduce(attack), attacks)) return attacks ? FAILS : SUCCEEDS;
    if (list) {
        EACH(field, moves) list->push_back(field);
        std::stable_sort(list->begin(), list->end(), [&](int a, int b) { return weight[a] > weight[b]; });
    }
    return {1, uint32_t(count(moves))};
}
Numbers search(Set own, Set other, bool attacks, Numbers limit) {
    vector<int> moves;
    Numbers numbers = judge(own, other, attacks, &moves);
    vector<Numbers> children;
    for (size_t rank = 0; rank < moves.size(); rank++) {
        Set after = own | bit(moves[rank]);
        uint64_t key = key_of(other, after, !attacks);
        Numbers child = slot(key).key == key ? slot(key).numbers : judge(other, after, !attacks, nullptr);
        if (slot(key).key != key && child.fail && child.succeed) child.fail += rank * rank;
        children.push_back(child), work--;
        if (!child.fail) break;
    }
    while (!children.empty()) {
        size_t best = 0;
        uint64_t second = SURE, sum = 0;
        for (size_t each = 0; each < children.size(); each++) {
            sum += children[each].succeed;
            if (children[each].fail < children[best].fail) second = children[best].fail, best = each;
            else if (each != best) second = std::min<uint64_t>(second, children[each].fail);
        }
        numbers = !children[best].fail ? SUCCEEDS : !sum ? FAILS : Numbers{std::min(children[best].fail, SURE - 1), uint32_t(std::min<uint64_t>(sum, SURE - 1))};
        if (numbers.succeed >= limit.succeed || numbers.fail >= limit.fail || work < 0) break;
        Numbers child_limit{limit.fail - numbers.fail + children[best].succeed, uint32_t(std::min<uint64_t>(limit.succeed, second * 2 + 1))};
        children[best] = search(other, own | bit(moves[best]), !attacks, child_limit);
    }
    uint64_t key = key_of(own, other, attacks);
    slot(key) = {key, numbers};
    return numbers;
}

// The value for `other`, who has just moved without winning.
char prove(Set own, Set other, double seconds) {
    auto start = std::chrono::steady_clock::now();
    bool cannot_win[2] = {};
    vector<Set> edges;
    for (long budget = 2000; std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() < seconds; budget += budget / 2) {
        for (bool mover_attacks : {false, true}) {
            if (cannot_win[mover_attacks]) continue;
            mover_attacks ? needs(own, other, edges) : needs(other, own, edges);
            work = budget / 4;
            if ((cannot_win[mover_attacks] = breaker_holds(edges, mover_attacks))) continue;
            work = budget;
            Numbers numbers = search(own, other, mover_attacks, {SURE, SURE});
            if (!(mover_attacks ? numbers.succeed : numbers.fail)) return mover_attacks ? '-' : '+';
            cannot_win[mover_attacks] = !(mover_attacks ? numbers.fail : numbers.succeed);
        }
        if (cannot_win[0] && cannot_win[1]) return '=';
    }
    return '?';
}

// The naive referee shares nothing with the above: it counts runs on the board.
bool at_least;
bool makes_line(Set marks, int field) {
    for (auto [down, right] : {std::pair{0, 1}, {1, 0}, {1, 1}, {1, -1}}) {
        int run = 1;
        for (int sign : {1, -1})
            for (int r = field / columns + sign * down, c = field % columns + sign * right;
                 r >= 0 && r < rows && c >= 0 && c < columns && marks & bit(r * columns + c); r += sign * down, c += sign * right) run++;
        if (run == win || (at_least && run > win)) return true;
    }
    return false;
}
int minimax(Set own, Set other) {
    static std::map<std::pair<Set, Set>, int> known;
    Set free = board & ~own & ~other;
    if (!free) return 0;
    EACH(field, free) if (makes_line(own, field)) return 1;
    if (auto value = known.find({own, other}); value != known.end()) return value->second;
    int best = -1;
    EACH(field, free) if (best < 1) best = std::max(best, -minimax(other, own | bit(field)));
    return known[{own, other}] = best;
}

int main(int words, char** word) {
    rows = atoi(word[1]), columns = atoi(word[2]), win = atoi(word[3]), at_least = atoi(word[4]), fields = rows * columns;
    bool naive = words > 6 && std::string(word[6]) == "naive";
    auto at = [](int r, int c) { return r >= 0 && r < rows && c >= 0 && c < columns ? bit(r * columns + c) : 0; };
    for (int field = 0; field < fields; field++) {
        board |= bit(field);
        for (auto [down, right] : {std::pair{0, 1}, {1, 0}, {1, 1}, {1, -1}}) {
            int r = field / columns, c = field % columns;
            Window window{0, at_least ? 0 : at(r - down, c - right) | at(r + win * down, c + win * right)};
            for (int step = 0; step < win; step++) window.fields |= at(r + step * down, c + step * right);
            if (count(window.fields) == win) windows.push_back(window);
        }
    }
    Set own = 0, other = 0;
    for (int each = 6 + naive; each < words; each++) own |= bit(atoi(word[each])), std::swap(own, other);
    std::string values;
    for (int field = 0; field < fields; field++) {
        int r = field / columns, c = field % columns, near_r = std::min(r, rows - 1 - r), near_c = std::min(c, columns - 1 - c);
        if (rows == columns && near_r > near_c) std::swap(near_r, near_c);
        int image = own | other ? field : near_r * columns + near_c;
        values += (own | other) & bit(field) ? '.' : image < field ? values[image] : makes_line(own, field) ? '+'
                : naive ? "+=-"[1 + minimax(other, own | bit(field))] : prove(other, own | bit(field), atof(word[5]));
    }
    puts(values.c_str());
}
