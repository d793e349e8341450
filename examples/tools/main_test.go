package main

func Example() {
	main()
	// Output:
	// type Query = {
	//   customer: string;
	//   /** the most orders to return */
	//   limit?: number;
	// };
	// type Order = {
	//   id: number;
	//   total: number;
	// };
	// declare const tools: {
	//   /** Lists a customer's orders. */
	//   orders(argument: Query): Promise<Order[] | null>;
	// };
	// TypeError: tools.orders: argument.limit must be an integer, not the string "ten"
	//   1 | await tools.orders({customer: "amber", limit: "ten"})
	//     |             ^
	//     at script.js:1:13
	// map[amber:42.5 quartz:99]
}
