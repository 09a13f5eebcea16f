fn main() {
    ttt_stats::probe()
}
